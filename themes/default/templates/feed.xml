<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ site.language }}">
<title>{{ site.title }}</title>
<id>{{ site.base_url }}</id>
<link href="{{ site.base_url }}{{ urls.home }}"/>
<link rel="self" href="{{ site.base_url }}{{ urls.feed }}"/>
<author><name>{{ site.title }}</name></author>
{# Atom demands a time. Files give only days, and an empty feed not even that. -#}
<updated>{% if page.entries %}{{ page.entries[0].date }}{% else %}1970-01-01{% endif %}T00:00:00Z</updated>
{%- for entry in page.entries %}
<entry>
<title>{{ entry.title }}</title>
<id>{{ site.base_url }}{{ entry.url }}</id>
<link href="{{ site.base_url }}{{ entry.url }}"/>
<updated>{{ entry.date }}T00:00:00Z</updated>
<summary>{{ entry.summary }}</summary>
</entry>
{%- endfor %}
</feed>
