<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="golfcheck" tests="{{ all.tests }}" skipped="{{ all.skipped }}" failures="{{ all.failures }}" errors="{{ all.errors }}">
{%- for suite in suites %}
    <testsuite name="{{ suite.name }}" tests="{{ suite.tests }}" skipped="{{ suite.skipped }}" errors="{{ suite.errors }}" failures="{{ suite.failures }}" time="{{ suite.time }}">
    {%- for case in suite.cases %}
        <testcase name="{{ case.name }}" classname="{{ case.class }}" time="{{ case.time }}"
        {%- if case.problem or case.note %}>
        {%- if case.problem %}
            <{{ case.problem.tag }} message="{{ case.problem.message }}"
            {%- if case.problem.type %} type="{{ case.problem.type }}"{% endif %}
            {%- if case.problem.text %}>{{ case.problem.text }}</{{ case.problem.tag }}>{% else %}/>{% endif %}
        {%- endif %}
        {%- if case.note %}
            <system-out>{{ case.note }}</system-out>
        {%- endif %}
        </testcase>
        {%- else %}/>{% endif %}
    {%- endfor %}
    </testsuite>
{%- endfor %}
</testsuites>

