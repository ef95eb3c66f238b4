from django import template

from analytics.reporting.numbers import decimal, on_scale, percent, signed

register = template.Library()

for function in (decimal, on_scale, percent, signed):
    register.filter(function.__name__, function)
