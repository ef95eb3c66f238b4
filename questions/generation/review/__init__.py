"""What an author sees of templates, terms and stored questions."""
