# List every node. The file holds what `wayfare token` prints.
scrape_configs:
  - job_name: wayfare
    scrape_interval: 5s
    authorization:
      credentials_file: wayfare.token
    static_configs:
      - targets: ["localhost:7420"]
