"""IMS Question and Test Interoperability, and the zip packages that carry it."""
