"""What an assistant can be asked: each module writes a request and reads its reply. Nothing here needs Django."""
