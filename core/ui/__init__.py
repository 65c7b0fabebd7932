"""The design system: styles, page layouts, form rendering and small helpers for pages."""
