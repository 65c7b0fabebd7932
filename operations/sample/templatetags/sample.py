"""This tag gives the sample's banner its link to a pad."""

from django import template

from operations.sample.first_start import sample_pad_path

register = template.Library()
register.simple_tag(sample_pad_path)
