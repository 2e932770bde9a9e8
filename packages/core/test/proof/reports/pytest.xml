<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="1" skipped="1" tests="3" time="0.054" timestamp="2027-01-01T21:00:33.279267+00:00"><testcase classname="test_sums" name="test_adds" time="0.003" /><testcase classname="test_sums" name="test_is_wrong" time="0.001"><failure message="AssertionError: one is not two&#10;assert 1 == 2">def test_is_wrong():
&gt;       assert 1 == 2, "one is not two"
E       AssertionError: one is not two
E       assert 1 == 2

test_sums.py:7: AssertionError</failure></testcase><testcase classname="test_sums" name="test_waits" time="0.000"><skipped type="pytest.skip" message="unconditional skip">/project/test_sums.py:9: unconditional skip</skipped></testcase></testsuite></testsuites>