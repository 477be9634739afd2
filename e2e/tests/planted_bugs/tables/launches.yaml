tools-cached-on-disk:
  effect: "The first list of tools is kept for later launches."
  caught: { launches/restart: [model, new_tool_works], launches/resume_without_tool: [tool_gone] }
resumed-results-overwritten:
  effect: "In a resumed conversation, a result replaces that of the call before."
  caught: { launches/headless_resume: [has_results] }
resumed-results-emptied:
  effect: "A resumed conversation has its calls, but their results are empty."
  caught: { launches/resume: [has_result] }
