<?xml version="1.0" encoding="utf-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{%- for to in page.urls %}
<url><loc>{{ site.base_url }}{{ to }}</loc></url>
{%- endfor %}
</urlset>
