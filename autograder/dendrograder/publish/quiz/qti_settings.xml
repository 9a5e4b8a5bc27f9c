<?xml version="1.0" encoding="UTF-8"?>
{# Graded, unpublished, one attempt, and no answers shown until the instructor says so. #}
<quiz identifier="{{ ident }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
  <title>{{ quiz.title }}</title>
  <quiz_type>assignment</quiz_type>
  <points_possible>{{ quiz.marks }}</points_possible>
  <allowed_attempts>1</allowed_attempts>
  <shuffle_answers>false</shuffle_answers>
  <hide_results>always</hide_results>
  <available>false</available>
</quiz>
