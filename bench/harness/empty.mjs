// What a bare Node start runs.
