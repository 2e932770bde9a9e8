<testsuite name="Mocha Tests" tests="3" failures="0" errors="1" skipped="1" timestamp="Fri, 01 Jan 2027 21:00:32 GMT" time="0.01">
<testcase classname="sums" name="adds" file="/project/sums.test.js" time="0"/>
<testcase classname="sums" name="is &#x3C;wrong&#x3E;" file="/project/sums.test.js" time="0"><failure>one is not two

      + expected - actual

      -1
      +2
      
AssertionError [ERR_ASSERTION]: one is not two
    at Context.&#x3C;anonymous&#x3E; (sums.test.js:1:112)
    at process.processImmediate (node:internal/timers:504:21)</failure></testcase>
<testcase classname="sums" name="waits" file="/project/sums.test.js" time="0"><skipped/></testcase>
</testsuite>
