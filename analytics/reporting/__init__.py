"""From a class's outcomes to results, findings and charts. Nothing here needs Django."""
