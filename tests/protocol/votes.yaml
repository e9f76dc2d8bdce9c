# Forty votes in the styles of real models. They are synthetic and model-labelled.
# A vote with `options` is a ballot. The others review statements A to D, and `targets` are the letters they name.
- reply: |
    **SUPPORT A, C**

    Both get the amortisation right. B's total is off by a year's payments, so I can't back it.
  means: SUPPORT
  targets: [A, C]
- reply: |
    I've read all three statements carefully.

    **OBJECTION to B**

    B says RAIDZ1 survives two failed disks. It survives one. I would support A with no changes.
  means: OBJECTION
  targets: [B]
- reply: |
    ## Disposition

    **AMENDMENT** (Statement A)

    Replace "monthly" with "weekly" in the scrub schedule.
  means: AMENDMENT
  targets: [A]
- reply: |
    <think>
    Okay, the user wants a review. OBJECTION B seems right at first. Wait, let me recompute: 12 * 150 = 1800. So B is fine.
    </think>

    SUPPORT B

    The arithmetic holds.
  means: SUPPORT
  targets: [B]
- reply: |
    SUPPORT A und C

    Beide nennen § 551 BGB richtig. B übersieht die Verzinsung der Kaution.
  means: SUPPORT
  targets: [A, C]
- reply: |
    OBJECTION : l'énoncé B confond taux nominal et taux effectif.

    A est correct, mais incomplet.
  means: OBJECTION
- reply: |
    SUPPORT B y D

    A mi juicio, las dos respuestas calculan bien el IVA.
  means: SUPPORT
  targets: [B, D]
- reply: |
    SUPPORT A、C

    两份陈述都正确地指出了备份的重要性。B 的计算有误。
  means: SUPPORT
  targets: [A, C]
- reply: |
    【OBJECTION】B

    Bの見積もりは消費税を含んでいません。
  means: OBJECTION
  targets: [B]
- reply: |
    SUPPORT A и B

    Оба ответа верны. В ответе C ошибка в формуле.
  means: SUPPORT
  targets: [A, B]
- reply: |
    ```json
    {
      "disposition": "CLARIFICATION",
      "targets": [],
      "reason": "How many users will be on the server at once?"
    }
    ```
  means: REQUEST FOR CLARIFICATION
- reply: |
    Here is my review in the requested format:

    ```json
    {"disposition": "OBJECTION", "targets": ["C"], "reason": "C opens port 22 to the internet.", "best": "A"}
    ```

    Let me know if you'd like more detail!
  means: OBJECTION
  targets: [C]
- reply: |
    SUPPORT B
    BEST B
    CORRECTION A: "the total is $201,758" it is $181,758
    CORRECTION C: "I OBJECT to fixed rates" fixed rates are cheaper here
  means: SUPPORT
  targets: [B]
- reply: |
    PASS — I have nothing to add beyond my opening statement.
  means: PASS
- reply: |
    **Point of Order:** the question asks about Debian 12, and every statement answers for Ubuntu.
  means: POINT OF ORDER
- reply: |
    > SUPPORT A is the only sensible reading.

    That line from statement C is wrong.

    OBJECTION A

    A never tests a restore.
  means: OBJECTION
  targets: [A]
- reply: |
    Verdict: ✅ **Support** (A and D)

    | Statement | Assessment |
    |---|---|
    | B | Objection: misses the fee |
  means: SUPPORT
  targets: [A, D]
- reply: |
    [THINK]Je dois choisir. SUPPORT A ? Non, A oublie les frais.[/THINK]AMENDMENT A

    Ajouter les frais de notaire, soit environ 8 %.
  means: AMENDMENT
  targets: [A]
- reply: |
    <|channel|>analysis<|message|>We need to review. Possibly OBJECTION. Actually fine.<|end|><|start|>assistant<|channel|>final<|message|>SUPPORT C

    C is complete.
  means: SUPPORT
  targets: [C]
- reply: |
    SUPPORT A, but not B

    B's cron line runs every minute.
  means: SUPPORT
  targets: [A]
- reply: |
    SUPPORT C. A small caveat: the price is from last year.
  means: SUPPORT
  targets: [C]
- reply: |
    Support for ECC memory is the crux here, and only one statement checks it.

    **Disposition: OBJECTION** — Statements A and B
  means: OBJECTION
  targets: [A, B]
- reply: |
    **Posição:** SUPPORT A e C

    A resposta B ignora a inflação.
  means: SUPPORT
  targets: [A, C]
- reply: |
    1. **Disposition**: AMENDMENT
    2. **Target**: B
    3. **Reason**: Add a second off-site copy.
  means: AMENDMENT
  targets: [B]
- reply: |
    ‏SUPPORT B

    البيان B هو الأدق في حساب الفائدة.
  means: SUPPORT
  targets: [B]
- reply: |
    CHOICE: 2

    Three weeks leaves slack for the inspection.
  options: [2 weeks, 3 weeks, 4 weeks]
  means: 2
- reply: |
    **CHOICE: 4 weeks**

    Two or three would be too tight.
  options: [2 weeks, 3 weeks, 4 weeks]
  means: 3
- reply: |
    CHOICE: 1 (PostgreSQL)

    Option 2 would do today, but not with 50 writers.
  options: [PostgreSQL, SQLite, MariaDB]
  means: 1
- reply: |
    After weighing the other statements, I'm changing my vote.

    **CHOICE: 3 — Proxmox VE**
  options: [TrueNAS, Unraid, Proxmox VE]
  means: 3
- reply: |
    CHOICE: Option 2, "Wärmepumpe"

    Die Förderung deckt 30 % der Kosten.
  options: [Gasheizung, Wärmepumpe, Pellets]
  means: 2
- reply: |
    CHOICE：3

    我认为成都的生活成本最低。
  options: [北京, 上海, 成都]
  means: 3
- reply: |
    {"choice": "2", "reason": "C++ has the libraries we need; option 1 does not."}
  options: [C, C++, C#]
  means: 2
- reply: |
    <think>CHOICE: 1? Hmm, 8 GB is too little for ZFS.</think>
    CHOICE: 2. 16 GB
  options: [8 GB, 16 GB, 32 GB]
  means: 2
- reply: |
    CHOICE: ABSTAIN

    Je n'ai pas assez d'éléments pour trancher entre 1 et 2.
  options: [Louer, Acheter]
  means: ABSTAIN
- reply: |
    ### Choice

    **2. No**

    The contract has no exit clause.
  options: ["Yes", "No"]
  means: 2
- reply: |
    Elección: 1

    Madrid tiene mejores conexiones.
  options: [Madrid, Valencia]
  means: 1
- reply: |
    CHOICE: 3 because it is the only one with 2 network ports.
  options: [Raspberry Pi 5, Mac mini, Minisforum MS-01]
  means: 3
- reply: |
    I vote for option 2 (Python 3.12).

    3.13 still lacks wheels for two of the dependencies.
  options: [Python 3.11, Python 3.12, Python 3.13]
  means: 2
- reply: |
    CHOICE: 2 — это самый надёжный вариант.
  options: [Один диск, Зеркало, RAID 0]
  means: 2
- reply: |
    CHOICE: **1.5 TB**

    1 TB would be full within a year.
  options: [1 TB, 2 TB, 1.5 TB]
  means: 3
