def demo_username(role: str) -> str:
    return f"demo-{role}"
