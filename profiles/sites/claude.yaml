# What Round Table knows of claude.ai. docs/browser-seats.md explains each key and how to override one.
version: 1
name: Claude
url: https://claude.ai/new?incognito
context_tokens: 100000
caution: the account's profile preferences and styles apply even in an incognito chat

addresses:
  sign_in: [/login]
  challenge: [challenges.cloudflare.com, /api/challenge_redirect]

controls:
  editor:
    - '[data-testid="chat-input"]'
    - '.ProseMirror[contenteditable="true"]'
  send:
    - '[data-testid="chat-input-send"]'
    - 'button[aria-label="Send message"]'
  stop:
    - '[data-testid="chat-input-stop"]'
    - 'button[aria-label="Stop response"]'
  busy:
    - '[data-is-streaming="true"]'
    - '[data-perf-row-streaming="true"]'
  # A new answer has no such attribute at first, so only an explicit "false" counts.
  finished:
    - '[data-is-streaming="false"]'
  cut:
    - { css: "p, span, div", text: Claude hit the max length }
  signed_in:
    - '[data-testid="user-menu-button"]'
  signed_out:
    - '[data-testid="login-with-google"]'
  temporary: &incognito
    - 'button[aria-label="Exit incognito"]'
    - { css: "span, div", text: Incognito chat }
  memory_off: *incognito
  attachment:
    - '[data-testid="file-thumbnail"]'

regions:
  user_message:
    - '[data-testid="user-message"]'
  answer:
    - '[data-testid="assistant-message"]'
    - ".font-claude-response"
  answer_body:
    - '[data-cds="Prose"]'
    - ".standard-markdown"
  leave_out:
    - ".sr-only"
    - '[data-cds="TurnStatus"]'
  code_block:
    - 'div[role="group"]:has(pre)'
    - "pre"
  history: [nav, header]
  ignore:
    - "[data-stale]"
    - "[data-sent-bubble-preview]"

phrases:
  quota: [limit reached, You are out of free messages, "You've hit your limit", "Need more usage?"]
  not_blocking: [Approaching 5-hour limit, continuing with extra usage]
  too_long: [will exceed the length limit]
  error: [Due to unexpected capacity constraints, response was interrupted]
  challenge: [Just a moment, Verify you are human]
