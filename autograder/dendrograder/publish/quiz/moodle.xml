<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for question in quiz.questions %}
  {% set number = "%02d" % loop.index %}
  <question type="category">
    {# A slash in a category's name is written twice. #}
    <category><text>top/Quiz {{ quiz.code }}: {{ quiz.title | replace("/", "//") }} ({{ quiz.marks }} marks)/{{ number }} {{ question.kind.title | replace("/", "//") }}</text></category>
  </question>
  {% for problem in question.versions %}
  <question type="cloze">
    <name><text>{{ number }} {{ question.kind.name }}, version {{ "%03d" % loop.index }}</text></name>
    {# This HTML has every ">" of its text escaped, so it cannot end the CDATA. #}
    <questiontext format="html">
      <text><![CDATA[{{ cloze(problem) | safe }}]]></text>
      {% for name, data in attachments(problem).items() %}
      <file name="{{ name }}" path="/" encoding="base64">{{ data }}</file>
      {% endfor %}
    </questiontext>
    <generalfeedback format="html"><text><![CDATA[{{ solution(problem) | safe }}]]></text></generalfeedback>
  </question>
  {% endfor %}
{% endfor %}
</quiz>
