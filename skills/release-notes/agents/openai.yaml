interface:
  display_name: Release notes
  short_description: Write release notes from a git log
  default_prompt: Use $release-notes to write notes for the commits since the last tag.
