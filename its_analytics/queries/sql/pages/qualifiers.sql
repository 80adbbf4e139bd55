FROM qualifiers WHERE season = $season
