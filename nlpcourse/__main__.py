from nlpcourse.cli import app

app(prog_name="nlpcourse")
