# What Round Table knows of chatgpt.com. docs/browser-seats.md explains each key and how to override one.
# The site has two signed-in layouts. Where they differ, a list gives "shell" first and "classic" after it.
version: 1
name: ChatGPT
url: https://chatgpt.com/?temporary-chat=true
context_tokens: 32000
# Without it, the shell layout sends Markdown punctuation with backslashes.
literal_attribute: data-prompt-literal-paste

addresses:
  sign_in: [/auth/login, auth.openai.com]
  challenge: [challenges.cloudflare.com]

controls:
  editor:
    - '[data-composer-markdown][role="textbox"]'
    - "div#prompt-textarea"
    - 'form .ProseMirror[contenteditable="true"]'
  send:
    - 'form[data-chatgpt-composer] button[type="submit"]'
    - '[data-testid="send-button"]'
  stop:
    - 'form[data-chatgpt-composer] button[aria-label="Stop"]'
    - '[data-testid="stop-button"]'
  busy:
    - '[data-talvt-turn-state="in_progress"]'
    - ".loading-shimmer"
  finished:
    - '[data-talvt-turn-state="complete"]'
    - ".turn-action-controls"
    - '[data-testid="copy-turn-action-button"]'
  end_of_preamble:
    - { css: "button, summary, span, div", text: Worked for }
    - { css: "button, summary, span, div", text: Thought for }
  cut:
    - { css: button, text: Continue generating }
  signed_in:
    - 'button[aria-label="Open profile menu"]'
    - '[data-testid="accounts-profile-button"]'
  signed_out:
    - 'button[data-testid*="login"]'
    - { css: "button, a", text: Log in }
  temporary:
    - '[aria-label^="Turn off temporary"]'
    - { css: button, text: Save chat }
  temporary_switch:
    - 'button[aria-label^="Turn on temporary"]'
  memory_off:
    - { css: "p, span, div", text: This chat will ignore memory }
    - { css: "button[aria-haspopup]", text: Unpersonalized }
  memory_menu:
    - { css: button, text: Personalized }
  memory_switch:
    - { css: '[role^="menuitem"], [role="option"]', text: Unpersonalized }
  wrong_mode:
    - { css: '[aria-pressed="true"], [aria-checked="true"]', text: Work }
  mode_switch:
    - { css: '[aria-pressed="false"], [aria-checked="false"]', text: Chat }
  dismiss:
    - { css: '[data-testid="modal-temporary-chat-onboarding"] button', text: Continue }
  choice:
    - '[data-testid="paragen-prefer-response-button"]'
    - { css: button, text: I prefer this response }
  attachment:
    - 'form button[aria-label^="Remove file"]'

regions:
  user_message:
    - "[data-user-message-bubble]"
    - '[data-message-author-role="user"]'
  answer:
    - '[data-chatgpt-search-unit-key$=":assistant"]'
    - '[data-message-author-role="assistant"]'
  answer_body:
    - '[data-markdown-text-style="assistant-message"]'
    - "[data-dil-message-id]"
    - ".markdown"
  leave_out:
    - ".sr-only"
    - '[data-markdown-copy="exclude"]'
    - '[data-testid*="citation"]'
  code_block:
    - '[data-markdown-copy="code-block"]'
    - '[data-d-component="code"]'
    - "pre"
  code_language:
    - '[data-markdown-copy="exclude"]'
  unrendered:
    - ".cm-gap"
  history: [nav, header]
  ignore:
    - '[data-app-shell-active-page="false"]'

phrases:
  quota:
    [
      "You've hit the Free plan limit",
      "You've hit the Plus plan limit",
      "You've hit your limit",
      "You've reached our limit of messages",
    ]
  not_blocking: [will use another model]
  throttled: [Too many requests, making requests too quickly]
  too_long: [The message you submitted was too long]
  error: [Something went wrong]
  blocked: [Suspicious activity detected]
  challenge: [Just a moment, Verify you are human]
