version: 1
patience_seconds: 90
controls:
  editor:
    - '#new-editor'
    - '[data-composer-markdown][role="textbox"]'
  dismiss:
    - { css: '[role="dialog"] button', text: Not now }
phrases:
  quota:
    - Limite d’utilisation atteinte
