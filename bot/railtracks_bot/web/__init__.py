"""The browser board: a second front end on `play`. The page previews; the server decides."""
