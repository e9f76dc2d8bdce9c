# What Round Table knows of gemini.google.com. docs/browser-seats.md explains each key and how to override one.
# Less is known of this site than of the others: its limit and error phrases are guesses.
version: 1
name: Gemini
url: https://gemini.google.com/app
context_tokens: 32000

addresses:
  sign_in: [accounts.google.com]
  challenge: [google.com/sorry]

controls:
  editor:
    - ".ql-editor"
    - '[contenteditable="true"][role="textbox"]'
  send:
    - ".send-button:not(.stop)"
  stop:
    - ".send-button.stop"
  finished:
    - ".response-footer.complete"
  # Guests can chat too, but have no temporary chat.
  signed_in:
    - "temp-chat-button button"
  signed_out:
    - { css: "a, button", text: Sign in }
  temporary: &temporary
    - "chat-window.is-temporary-chat"
  temporary_switch:
    - "temp-chat-button button"
  memory_off: *temporary

regions:
  user_message: [user-query]
  answer: [model-response]
  answer_body: [message-content]
  leave_out: [model-thoughts, .sr-only, .cdk-visually-hidden, source-footnote]
  code_block: [code-block, pre]
  code_language: [.code-block-decoration]
  history: [nav, header, bard-sidenav]

phrases:
  quota: ["You've reached your limit"]
  error: [Something went wrong, You stopped this response]
