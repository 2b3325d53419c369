name: grocer
profile: grocer

flags:
  send_anonymous_usage_stats: false
