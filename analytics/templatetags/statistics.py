from django import template

from analytics.items.number_formats import decimal, percent, signed
from psychometrics.scale import on_scale

register = template.Library()

for function in (decimal, on_scale, percent, signed):
    register.filter(function.__name__, function)
