from django import template

from analytics.reporting.numbers import alpha, decimal, in_logits, on_scale, percent, share_correct, signed

register = template.Library()

for function in (alpha, decimal, in_logits, on_scale, percent, share_correct, signed):
    register.filter(function.__name__, function)
