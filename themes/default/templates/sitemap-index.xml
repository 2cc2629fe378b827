<?xml version="1.0" encoding="utf-8"?>
<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{%- for to in page.urls %}
<sitemap><loc>{{ site.base_url }}{{ to }}</loc></sitemap>
{%- endfor %}
</sitemapindex>
