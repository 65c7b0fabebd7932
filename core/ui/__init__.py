"""This app is the design system: styles, page layouts, form rendering and helpers for pages."""
