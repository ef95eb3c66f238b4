"""How a property's name reads as a phrase, in English and six other languages."""
