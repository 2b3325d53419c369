-- Reads by_basis (tables of offers). One row: an offer.
{% if by_basis %}
{% with tables = by_basis %}{% include 'union.sql' %}{% endwith %}

{% else %}
SELECT CAST(0 AS BIGINT) AS position, 0 AS consequent_id WHERE FALSE
{% endif %}
