interface:
  display_name: FlowScript skill generator
  short_description: Create a FlowScript skill, or convert a plain one
  default_prompt: Use $flowscript-skill-generator to turn this task into a FlowScript skill.
