"""The web application, with one blueprint per screen.

A view parses a form, calls the desk and renders the answer.
"""
