"""CSV files, as the profilers write them and as spreadsheets and editors save them again."""
