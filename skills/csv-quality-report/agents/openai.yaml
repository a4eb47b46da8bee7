interface:
  display_name: CSV quality report
  short_description: Check a CSV file and write a quality report
  default_prompt: Use $csv-quality-report to check the quality of my CSV file.
