-- Reads held_items and reasons. One row: an offer for a basket of this part, by the sum of its scores.
{% import 'apply/recommend/macros.sql' as offering %}
{{ offering.scored_offers('(SELECT * FROM %s AS held WHERE position BETWEEN %d AND %d)' % (held_items, low, high), reasons, options, options.top | int) }}
