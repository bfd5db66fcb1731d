"""Cards as Discord messages, buttons, autocomplete, and the one error boundary."""
