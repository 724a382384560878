<?xml version="1.0" encoding="UTF-8"?>
<kmodule xmlns="http://www.drools.org/xsd/kmodule">
  <!-- One knowledge base holds the built-in rules and the expert's. Equal facts are one fact. -->
  <kbase name="lamina" default="true" equalsBehavior="equality">
    <ksession name="search" type="stateful" default="true"/>
  </kbase>
</kmodule>
