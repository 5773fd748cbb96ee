"""What each section says. Only aggregates and model-written content may enter one."""
