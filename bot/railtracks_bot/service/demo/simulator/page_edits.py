"""Changes to simcord's scripts and styles, which are made on their way to the browser."""

SCRIPT_EDITS = {  # by address: simcord's text, and what is served in its place
    "/selects.js": [
        # A menu shows what its message says, and not what was last picked in it.
        (
            "if (draftValue(key) === undefined) {",
            "if (scope.startsWith('message') && dropdown?.key !== key) options.forget?.(key);"
            "if (draftValue(key) === undefined) {",
        )
    ],
    "/select-drafts.js": [
        ("draftValue: (key) =>", "forget: (key) => drafts.delete(key), draftValue: (key) =>"),
        (
            'changed) dispatch("select", { control_key: key, values });',
            'changed) { dispatch("select", { control_key: key, values }); localRender(true); }',
        ),
    ],
    "/timeline.js": [
        # Opening a menu redraws only messages that have one, so the channel above it holds still.
        (
            "if (force || record",
            'if (force && record.element.querySelector(".preview-select") || record',
        ),
        # Discord holds the foot of the channel still. So a message that grows moves its top, and
        # its buttons stay under the finger.
        (
            "elements.find((item) => item.getBoundingClientRect().bottom > bounds.top);",
            "elements.findLast((item) => item.getBoundingClientRect().top < bounds.bottom - 40);",
        ),
        (
            "anchor ? anchor.getBoundingClientRect().top",
            "anchor ? anchor.getBoundingClientRect().bottom",
        ),
        ("+= anchor.getBoundingClientRect().top", "+= anchor.getBoundingClientRect().bottom"),
        # The margin under the last message counts as the foot of the channel.
        ("ui.timeline.clientHeight <= 1 ?", "ui.timeline.clientHeight <= 48 ?"),
        # Only the reader changes what is held still. Redrawing a message scrolls the channel too.
        (
            'if (!state.ready && state.scrollIntent?.policy === "target")',
            "if (!state.ready || state.height !== ui.timeline.scrollHeight)",
        ),
        (
            "const intent = state.scrollIntent;",
            "const intent = state.scrollIntent; state.height = ui.timeline.scrollHeight;",
        ),
        ('if (state.scrollIntent?.policy !== "target")', "if (!state.scrollIntent)"),
        # Of an answer that is taller than the screen, the end shows, where its buttons are.
        (
            "if (rect.height > bounds.height || rect.top < bounds.top)",
            "if (rect.height <= bounds.height && rect.top < bounds.top)",
        ),
    ],
    "/commands.js": [
        # Enter sends a command that is already whole, and sending closes the list of commands.
        (
            'if (mode === "browsing") {\n      if ([',
            "const whole = (entry) => entry.invocation === query.trim()"
            " && !entry.options.some((option) => option.required);"
            'if (event.key === "Enter" && matches.some(whole)) closeBrowse();'
            'if (mode === "browsing") { if ([',
        ),
        (
            'form.addEventListener("submit", (event) => {',
            'form.addEventListener("submit", (event) => { closeBrowse();',
        ),
    ],
}

STYLES = """
/* Of the tools for testers, a player needs only the choice of member. */
#toolbar > :not(.preview-brand, .viewer-control), #messages-sidebar { display: none; }
.preview-shell { --toolbar-height: 48px; }
.message-edited-compact { display: none; }
/* On a laptop too, a board leaves room for its buttons. */
.component-gallery { max-width: 350px; }
/* Discord tiles a gallery of four as two and two, and of five as two and three. */
.component-gallery:has(> :nth-child(4)) { grid-template-columns: repeat(6, 1fr); }
.component-gallery:has(> :nth-child(4)) > * { grid-column: span 3; }
.component-gallery:has(> :nth-child(5)) > :nth-child(n + 3) { grid-column: span 2; }
"""
