"""What DVC must not do in a study. `lumesage_dvc` calls these from inside DVC's process."""
