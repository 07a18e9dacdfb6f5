# Prometheus rules, for a scrape job named fundus-pacs.
groups:
  - name: fundus-pacs
    rules:
      - alert: FundusPacsDown
        expr: up{job="fundus-pacs"} == 0 or fundus_pacs_database_up == 0
        for: 2m
        annotations:
          summary: Photographs are being refused. Run `fundus-pacs check`.
      - alert: FundusPacsAnalysisLate
        expr: fundus_pacs_oldest_job_seconds{queue="live"} > 600
        annotations:
          summary: A photograph has waited ten minutes for its analysis. Check the workers and Redis.
      - alert: FundusPacsPhotographSetAside
        expr: fundus_pacs_photographs_set_aside > 0
        annotations:
          summary: A photograph has not been screened. Run `fundus-pacs status`, then `retry`.
      - alert: FundusPacsDeliveryLate
        expr: fundus_pacs_oldest_delivery_seconds > 1800 or fundus_pacs_deliveries_failed > 0
        annotations:
          summary: Results are not reaching {{ $labels.destination }}. Run `fundus-pacs status`.
      - alert: FundusPacsUidConflict
        expr: delta(fundus_pacs_uid_conflicts[1d]) > 0
        annotations:
          summary: A sender has used one UID for different content. `fundus-pacs results` marks the photographs.
      - alert: FundusPacsDiskLow
        expr: fundus_pacs_disk_free_bytes < 10 * 2 ^ 30
        for: 10m
        annotations:
          summary: Less than 10 GiB is free in the data folder.
      - alert: FundusPacsSilent
        expr: increase(fundus_pacs_photographs_received_total[4d]) == 0
        for: 1h
        annotations:
          summary: No photograph has arrived for four days. Check the PACS's forwarding rule.
