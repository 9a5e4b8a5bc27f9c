<?xml version="1.0" encoding="UTF-8"?>
{% macro field(label, entry) %}
<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>
{%- endmacro %}
{% macro material(text, type="plain") %}
<material><mattext texttype="text/{{ type }}">{{ text }}</mattext></material>
{%- endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ ident }}" title="{{ quiz.title }}">
<section ident="root_section">
{% for question in quiz.questions %}
{% set group = ident ~ "_q" ~ loop.index %}
<section ident="{{ group }}" title="{{ question.kind.title }}">
  <selection_ordering><selection>
    <selection_number>1</selection_number>
    <selection_extension><points_per_item>{{ question.marks }}</points_per_item></selection_extension>
  </selection></selection_ordering>
  {% for problem in question.versions %}
  {% set menus = has_menus(problem) %}
  <item ident="{{ group }}_v{{ loop.index }}" title="{{ question.kind.name }}, version {{ loop.index }}">
    <itemmetadata><qtimetadata>
      {{ field("question_type", "multiple_dropdowns_question" if menus else "fill_in_multiple_blanks_question") }}
      {{ field("points_possible", question.marks) }}
    </qtimetadata></itemmetadata>
    <presentation>
      {{ material(with_blanks(problem), "html") }}
      {% for part in problem.parts %}
      {% set blank = loop.index %}
      <response_lid ident="response_part{{ blank }}">
        {{ material("part" ~ blank) }}
        <render_choice>
          {# Canvas takes every choice of a typed blank as right, so mistakes are not listed. #}
          {% for text in (part.options if menus else spellings(part)) %}
          <response_label ident="{{ 100 * blank + loop.index }}">{{ material(text) }}</response_label>
          {% endfor %}
        </render_choice>
      </response_lid>
      {% endfor %}
    </presentation>
    <resprocessing>
      <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
      <respcondition continue="Yes">
        <conditionvar><other/></conditionvar>
        <displayfeedback feedbacktype="Response" linkrefid="general_fb"/>
      </respcondition>
      {% for part in problem.parts %}
      {% set right = (part.options | list).index(part.answer) + 1 if menus else 1 %}
      <respcondition>
        <conditionvar><varequal respident="response_part{{ loop.index }}">{{ 100 * loop.index + right }}</varequal></conditionvar>
        <setvar varname="SCORE" action="Add">{{ "%.2f" % (100 / question.marks) }}</setvar>
      </respcondition>
      {% endfor %}
    </resprocessing>
    <itemfeedback ident="general_fb"><flow_mat>{{ material(solution(problem), "html") }}</flow_mat></itemfeedback>
  </item>
  {% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>
