-- One row of the site's settings. It is not part of the public tables.
-- title: The community's own name for the site.
-- language: The language in which the site opens.
SELECT title, language FROM stage_site
