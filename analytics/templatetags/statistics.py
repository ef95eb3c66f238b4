from django import template

from analytics.reporting import numbers

register = template.Library()

for function in (numbers.alpha, numbers.decimal, numbers.on_scale, numbers.percent, numbers.share_correct):
    register.filter(function.__name__, function)
