"""What a written name means. The build and every command ask here, so that they agree."""
