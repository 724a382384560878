package lamina.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import lamina.cli.Run;
import lamina.model.file.ModelFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No mistake in a rule file passes in silence. */
class WrongRulesTest {
    @TempDir
    Path folder;

    private Path data;

    @BeforeEach
    void writeData() throws IOException {
        StringBuilder rows = new StringBuilder("income,weight,height,grade,region,risk\n");
        Random random = new Random(1);
        for (int row = 0; row < 40; row++) {
            int income = random.nextInt(20);
            rows.append(income + "," + random.nextInt(9) + "," + random.nextInt(7) + ","
                    + List.of("low", "mid", "high").get(random.nextInt(3)) + ","
                    + List.of("north", "south").get(random.nextInt(2)) + "," + (income < 10 ? "bad" : "good") + "\n");
        }
        data = Files.writeString(folder.resolve("data.csv"), rows);
    }

    private Run run(String command, String text) throws IOException {
        Path rules = Files.writeString(folder.resolve("mine.drl"), text);
        return command.equals("check")
                ? Run.lamina("check", data, "--rules", rules)
                : Run.lamina(
                        "learn",
                        data,
                        "--rules",
                        rules,
                        "--effort",
                        "quick",
                        "--threads",
                        1,
                        "--out",
                        folder.resolve("model.json"));
    }

    /** The rule starts on line 2, its condition is on line 4, and its consequence on line 6. */
    private void refused(String command, String when, String then, int line, String message) throws IOException {
        String refusal = run(
                        command, "// A comment.\nrule \"Mine\"\nwhen\n    " + when + "\nthen\n    " + then + "\nend\n")
                .refusal();
        assertThat(refusal)
                .startsWith("mine.drl:" + line + ": ")
                .contains("rule \"Mine\" at mine.drl:2", message)
                .doesNotContain("\tat ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            insert(new Forbid("incom"));                       # Did you mean "income"?
            insert(new Forbid("risk"));                        # is the target
            insert(new Forbid(null));                          # was given no column
            insert(new Forbidd("income"));                     # Did you mean "Forbid"?
            insert(Forbid("income"));                          # write `new` before Forbid
            insret(new Forbid("income"));                      # Did you mean "insert"?
            insert(new Forbid(income));                        # Put a text in quotes
            insert(new Rising("income"));                      # new Rising(column, outcome)
            insert(new Rising("income", "baad"));              # Did you mean "bad"?
            insert(new Rising("grade", "bad"));                # Order("grade"
            insert(new Apart("income", "income"));             # apart from itself
            insert(new Order("grade", ["low", "midd", "high"])); # Did you mean "mid"?
            insert(new Order("grade", ["low", "high"]));       # leaves out "mid"
            insert(new Order("income", [1, 2]));               # is a number
            insert(new Cuts("grade", [1]));                    # only a number can be cut
            insert(new Cuts("income", ["ten"]));               # a list of 1 to 100 numbers
            insert(new Cuts("income", 10));                    # new Cuts(column, [thresholds])
            insert(new Invariant("mirror"));                   # there is no operator "mirror"
            insert(new Setting("max-arty", 2));                # Did you mean "max-arity"?
            insert(new Setting("max-arity", 2.7));             # a whole number from 1
            insert(new Setting("max-arity", 0));               # a whole number from 1
            insert(new Setting("feature-cost", "high"));       # a number from 0 up
            insert(new Setting("assurance", "papers"));        # one of "compression", "paper"
            insert(new Position("income", 2.7, 0));            # two whole numbers
            insert(new Alike("set", "income"));                # holds only "income"
            insert(new ValueGroup("cold", "nort"));            # Did you mean "north"?
            insert(new Swap("flip", "north", "soutth"));       # Did you mean "south"?
            insert(new Symmetry("flip", "income", "grade"));   # one is text and the other a number
            insert(new Derived("d", "incme / weight"));        # Did you mean "income"?
            insert(new Derived("d", "income /"));              # it ends too early
            insert(new Derived("d", "System.exit(1)"));        # "." is out of place
            insert(new Derived("d", "Math.random() + income")); # there is no function
            insert(new Derived("in-come", "income")); insert(new Derived("d", "in-come")); # around it: `in-come`
            insert(new Derived("d", "d + 1"));                 # depends on itself
            insert(new Derived("d", "grade * 2"));             # is text
            insert(new Derived("weight", "income + 1"));       # another name
            insert(new Forbid("income")); insert(new Prefer("income"));                     # contradicts
            insert(new Rising("income", "bad")); insert(new Falling("income", "bad"));      # contradicts
            insert(new Rising("income", "bad")); insert(new Rising("income", "good"));      # contradicts
            insert(new Setting("seeds", 2)); insert(new Setting("seeds", 3));               # contradicts
            insert(new Unit("weight", "kg")); insert(new Unit("weight", "lb"));             # contradicts
            insert(new Together("t", "income")); insert(new Together("t", "grade")); insert(new Apart("grade", "income")); # contradicts
            insert(new Unit("weight", "kg")); insert(new Unit("height", "m")); insert(new Derived("d", "weight + height")); # units differ
            insert(new Forbid("income".substring(9)));         # the consequence failed: StringIndexOutOfBounds
            insert(new Forbid("income")) insert(new Forbid("grade"));   # runs into the next
            insert(new Forbid("income")), insert(new Forbid("grade"));  # runs into the next
            insert(new Forbid("income")); new Forbid("grade");          # this Forbid is never inserted
            insert(new Forbid("income") new Forbid("grade"));           # this Forbid is never inserted
            insert(new Forbid("income"), new Forbid("grade"));          # insert takes one fact
            insert([new Forbid("income"), new Forbid("grade")]);        # a list of facts is not a fact
            insert(new Cuts("income", [1,000, 5,000]));                 # no comma between thousands
            foreach (n : ["income"]) { insert(new Forbid(m)); }         # "m" is not known here
            foreach (n : ["income"]) { insert(new Rising(n)); }         # new Rising(column, outcome)
            foreach (n : ["income"]) { insert(new Forbid(n.trimm())); } # String has no field "trimm"
            foreach (n : ["income"]) { break; }                # MVEL has no `break`
            int n = "two";                                     # cannot assign type String to int
            Strng s = "income";                                # its type is unknown
            x = 1 +;                                           # an operator lacks a value
            x = new ArrayList<String>();                       # Write new ArrayList()
            x = 3 ≤ 4;                                         # ≤ cannot stand here
            def ban(n) { insert(new Forbid(n)); }              # a rule cannot hold a function
            insert(new Forbid("income");                       # a ( on this line is never closed
            insert(new Forbid("income")));                     # a ) on this line closes nothing
            insert(new Forbid("income));                       # is never closed
            do { x = 1; } while (true);                        # still not ended
            for (;;) { }                                       # still not ended
            while (true) { }                                   # still not ended
            for (int i = 0; i >= 0; i = i) { }                 # still not ended
            """)
    void aWrongConsequenceIsRefusedAtItsLine(String then, String message) throws IOException {
        refused("check", "", then, 6, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            Primitive(name == "income"                         # 5 # syntax error
            Primitiv(name == "income")                         # 4 # Did you mean "Primitive"?
            Primitive(nmae == "income")                        # 4 # It has name, numeric, values
            Candidate(arrity > 2)                              # 4 # Did you mean "arity"?
            Primitive(name == "incom")                         # 4 # Did you mean "income"?
            Primitive(name in ("income", "regoin"))            # 4 # Did you mean "region"?
            Primitive(name not in ("incme", "region"))         # 4 # Did you mean "income"?
            Primitive(name == "income" || == "wieght")         # 4 # Did you mean "weight"?
            $n : String() from ["grade", "heigt"] Primitive(name == $n) # 4 # Did you mean "height"?
            Primitive(["grade", "heigt"] contains name)        # 4 # Did you mean "height"?
            Primitive(values contains "nort")                  # 4 # Did you mean "north"?
            Candidate(columns contains "incom", arity > 1)     # 4 # Did you mean "income"?
            $c : Candidate() eval($c.columns.contains("incom")) # 4 # Did you mean "income"?
            Candidate("incom" memberOf columns)                # 4 # Did you mean "income"?
            Primitive($n : name, $n == "incom")                # 4 # Did you mean "income"?
            Primitive(name.equalsIgnoreCase("Incom"))          # 4 # Did you mean "income"?
            Candidate($k : columns) eval($k.contains("incom")) # 4 # Did you mean "income"?
            $c : Candidate() String(this == "incom") from $c.columns # 4 # Did you mean "income"?
            Candidate(columns == "income")                     # 4 # columns is a list
            Candidate(columns in ("income", "grade"))          # 4 # columns is a list
            Candidate(columns contains ["income", "grade"])    # 4 # columns is a list
            $p : Primitive() Candidate(columns contains $p)    # 4 # Write .name after the variable
            Primitive(numeric == "yes")                        # 4 # true or false
            Primitive(name == income)                          # 4 # Put a text in quotes
            Primitive(name = "income")                         # 4 # Compare with ==
            Primitive(name matches "*come")                    # 4 # Write .* for any letters
            Candidate(method == "mpr")                         # 4 # there is no method "mpr"
            Candidate(level == "class")                        # 4 # level.label()
            not Primitive(!(name == "incom"))                  # 4 # Did you mean "income"?
            Candidate(!columns.containsAll(["grade", "incom"])) # 4 # Did you mean "income"?
            Candidate(columns[0] == "incom")                   # 4 # Did you mean "income"?
            Primitive(name matches "grade|incom")              # 4 # Did you mean "income"?
            Primitive(name == ["income"])                      # 4 # name is no list
            Setting(name == "max-arty")                        # 4 # Did you mean "max-arity"?
            accumulate(Primitive(name == "incom"); $n : count()) # 4 # Did you mean "income"?
            List() from collect(Primitive(name == "incom"))    # 4 # Did you mean "income"?
            $p : Primitive() String() from $p.valus            # 4 # Did you mean "values"?
            Accepted(level == "clas")                          # 4 # Did you mean "class"?
            Accepted(columns contains "incom")                 # 4 # Did you mean "income"?
            Primitive(values.get(7) == "x")                    # 4 # the condition failed: ArrayIndexOutOfBounds
            """)
    void aWrongConditionIsRefusedAtItsLine(String when, int line, String message) throws IOException {
        refused("check", when, "insert(new Prefer(\"income\"));", line, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            check # $p : Primitive()  # insert(new Forbid($p.nam));                # 6 # Did you mean "name"?
            check # $p : Primitive()  # if ($p.name == "incom") { x = 1; }         # 6 # Did you mean "income"?
            check # $p : Primitive()  # delete($p);                                # 6 # Remove a column with Forbid
            check # $p : Primitive()  # insert(new Veto($p, "no"));                # 6 # new Veto(candidate, reason)
            learn # $c : Candidate()  # insert(new Forbid("income"));              # 6 # too late to count
            learn # $c : Candidate()  # insert(new Veto($c, $c.columns.get(9)));   # 6 # the consequence failed
            learn # $c : Candidate(columns.sise > 1) # insert(new Veto($c, "no"));  # 4 # Did you mean "size"?
            learn # Accepted()        # insert(new Cuts("income", [5]));           # 6 # Only Derived, Together, Alike, Prefer, Propose and Motif
            learn # Accepted()        # insert(new Setting("seeds", 5));           # 6 # too late to count
            learn # Accepted()        # insert(new Derived("d", "incme * 2"));     # 6 # Did you mean "income"?
            learn # Accepted()        # insert(new Derived("weight", "height"));   # 6 # Give the new one another name
            check # Accepted(level == "klass")     # insert(new Prefer("income")); # 4 # Did you mean "class"?
            check # Accepted(method == "boosting") # insert(new Prefer("income")); # 4 # never an Accepted
            check # Accepted(columns contains "incme") # insert(new Prefer("income")); # 4 # Did you mean "income"?
            learn # $a : Accepted()   # delete($a);                                # 6 # only tells of a feature
            learn # $c : Candidate()  # insertLogical(new Prefer("income"));       # 6 # cannot be taken back
            learn # $c : Candidate()  # insert(new Derived("d", $c.columns[0] + " + 1")); # 6 # which contradicts
            check # Primitive()       # insert(new Propose("n", []));              # 6 # has no conditions
            check # Primitive()       # insert(new Propose("n", [1, 2]));          # 6 # is a text in quotes
            check # Primitive()       # insert(new Propose("n", ["income"]));      # 6 # as in income > 0
            check # Primitive()       # insert(new Propose("n", ["grade"]));       # 6 # neither true nor false
            check # Primitive()       # insert(new Propose("n", ["income >"]));    # 6 # it ends too early
            check # Primitive()       # insert(new Propose("n", ["n > 1"]));       # 6 # depends on itself
            check # $p : Primitive(numeric) # insert(new Propose("n", [$p.name + " > 1"])); # 6 # which contradicts
            learn # $a : Accepted()   # insert(new Veto($a.candidate, "late"));    # 6 # did not stop its candidate
            """)
    void aRuleThatGoesWrongAsItRunsIsRefused(String command, String when, String then, int line, String message)
            throws IOException {
        refused(command, when, then, line, message);
    }

    /** Each ¶ stands for a line break. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            ¶import java.util.Lisst;                                          # 2 # no class "java.util.Lisst"
            ¶import lamina.assurance.Gone;                                    # 2 # no class "lamina.assurance.Gone"
            import java.util.Date;¶import java.sql.Date;                      # 2 # Date could be java.sql.Date or java.util.Date
            import java.util.*;¶import java.sql.*;¶rule "A" when Date() then end # 3 # Date could be java.sql.Date or java.util.Date
            function int f() {¶int n = 1;¶return m;¶}¶rule "A" when then f(); end # 3 # m cannot be resolved
            function int f(int n) { return n; }¶rule "A" when then f(1, 2); end # 2 # the function f was given the wrong arguments
            function int f(int n) { return f(n); }¶rule "A" when then f(1); end # 2 # calls itself without end
            function void f(int n) { while (n > 0) { } }¶rule "A" when then f(1); end # 2 # still not ended
            ¶global java.util.List found;¶rule "A" when then found.add(1); end # 2 # nothing gives this global a value
            ¶declare Note text : Strng end                                    # 2 # Strng
            declare Note text : String end¶rule "A" when Note(txt == "a") then end # 2 # Note has no field "txt"
            query named(String n)¶Primitive(nme == n)¶end                     # 2 # Did you mean "name"?
            rule "A" when then end¶and¶rule "B" when then end                 # 2 # a stray word follows it
            rule "A" when then¶x = "a;¶end¶rule "B" when then y = b"; end     # 2 # is never closed
            ¶agenda-group "select"¶rule "A" when then end                     # 2 # takes no agenda-group
            rule "A"¶timer(int: 1s) when then end                             # 2 # depend on the clock
            rule "A" when then¶x = 1;¶insert(new Forbid("a".substring(9)));¶end # 3 # the consequence failed
            """)
    void aWrongFileIsRefusedAtItsLine(String text, int line, String message) throws IOException {
        assertThat(run("check", text.replace('¶', '\n')).refusal())
                .startsWith("mine.drl:" + line + ": ")
                .contains(message)
                .doesNotContain("compileShared");
    }

    @Test
    void anErrorIsPlacedInTheRightOneOfSeveralFiles() throws IOException {
        Path sound = Files.writeString(folder.resolve("sound.drl"), "rule \"A\" when Primitive() then end");
        for (String when :
                List.of("Primitive(name == income)", "Primitive(nme == 1)", "Primitive(name matches \"*\")")) {
            Path wrong = Files.writeString(folder.resolve("wrong.drl"), "\nrule \"B\" when " + when + " then end");
            assertThat(Run.lamina("check", "--rules", sound, "--rules", wrong).refusal())
                    .startsWith("wrong.drl:2: ");
            assertThat(Run.lamina("check", "--rules", wrong, "--rules", sound).refusal())
                    .startsWith("wrong.drl:2: ");
        }
    }

    @Test
    void aChainOfEverNewFactsIsALoop() throws IOException {
        assertThat(run("check", """
                        rule "Start" when then insert("a"); end
                        rule "Grow" when $s : String() then insert($s + "a"); end
                        """).refusal())
                .startsWith("mine.drl:2: this rule loops")
                .contains("\"Grow\"");
        assertThat(run("check", """
                        declare Counter n : int end
                        rule "Start" when then insert(new Counter(0)); end
                        rule "Count" when $c : Counter(n >= 0) then modify($c) { n = $c.n + 1 } end
                        """).refusal()).startsWith("mine.drl:3: this rule loops");
    }

    @Test
    void rulesNeedTheirOwnNamesAnEndAndNoGroup() throws IOException {
        assertThat(run("check", "rule \"A\" when then end\nrule \"A\" when then end\n")
                        .refusal())
                .contains("mine.drl:2", "mine.drl:1", "two rules have one name");
        assertThat(run("check", "rule \"Open the first round\" when then end").refusal())
                .contains("mine.drl:1", "rules/rounds.drl:");
        assertThat(run("check", "rule \"A\" when then\nrule \"B\" when then end\n")
                        .refusal())
                .contains("mine.drl:1", "has no `end`");
        assertThat(run("check", "rule \"A\"\n  agenda-group \"select\"\nwhen then end\n")
                        .refusal())
                .contains("mine.drl:2", "takes no agenda-group");
        assertThat(run("check", "\nrul \"A\" when then end\n").refusal()).contains("mine.drl:2", "syntax error");
    }

    @Test
    void aFileAsAnEditorSavesItWorksAndKeepsItsLines() throws IOException {
        String text = """
                \uFEFF// The rule "in a comment" is none.
                package com.bank.rules;
                import java.util.ArrayList;
                declare Sensitive column : String end
                function String same(String text) { return text; }
                rule "Région \\"sensible\\"" when then
                    for (int i = 0; i < 1; i++) { insert(new Sensitive(same("region"))); } // end
                end
                rule "Ban" when $s : Sensitive() then insert(new Forbid($s.column)); end
                rule "Idle" when Primitive(name matches "id_.*") then end
                rule "Forgetful" when then x = new Forbid("grade"); end
                """;
        assertThat(run("learn", text.replace("\n", "\r\n")).ok())
                .contains(
                        "Région \"sensible\"",
                        "mine.drl:6",
                        "(mine.drl:9): fired 1 time",
                        "nothing reads \"region\"",
                        "(mine.drl:10): never fired",
                        "no column of this table meets its condition",
                        "it added nothing");
    }

    @Test
    void betweenBracesALineDoesNotEndAStatement() throws IOException {
        String both = "insert(new Forbid(\"income\"))\n    insert(new Forbid(\"grade\"))";
        refused("check", "", "if (true) { " + both + " }", 6, "runs into the next");
        assertThat(run("check", "rule \"A\" when then\n" + both + "\nend").ok()).contains("income", "grade");
    }

    @Test
    void rightRulesThatResembleMistakesPass() throws IOException {
        assertThat(run("learn", """
                        rule "A" when Primitive($n : name, $n.equalsIgnoreCase("GRADE"), numeric == false)
                        then if ($n.length() > 1) insert(new Prefer($n)); end
                        rule "B" when then for (Object fact : [new Prefer("weight"), new Prefer("height")]) { insert(fact); } end
                        rule "C" when $c : Candidate(columns == ["region"]) then insert(new Veto($c, "“no”")); end
                        rule "D" when $c : Candidate() String(this == "income") from $c.columns then delete($c); end
                        """).ok())
                .contains("\"grade\" is relevant", "\"height\" is relevant", "(“no”)", "during the search");
        assertThat(ModelFile.load(folder.resolve("model.json")).columns()).doesNotContain("income");
    }

    @Test
    void anErrorThatDroolsCannotPlaceIsFoundAmongOtherRules() throws IOException {
        assertThat(run("check", """
                        rule "A" when Primitive(name matches "in.*") then end
                        rule "B" when Primitive(name matches "gr.*") then end
                        rule "C" when Primitive(name matches "*ght") then end
                        rule "D" when Primitive(name matches "re.*") then end
                        """).refusal()).startsWith("mine.drl:3: ").contains("rule \"C\"");
    }

    @Test
    void aWordProcessorsQuotesAreNamed() throws IOException {
        assertThat(run("check", "\nrule “A” when then end").refusal())
                .startsWith("mine.drl:2: “ is a typographic quote");
    }

    @Test
    void aColumnThatAnOptionLeavesOutIsNotCalledUnknown() throws IOException {
        Path rules = Files.writeString(folder.resolve("mine.drl"), Experts.stating("Prefer(\"grade\")"));
        assertThat(Run.lamina("check", data, "--rules", rules, "--ignore", "grade")
                        .refusal())
                .contains("mine.drl:4", "given to --ignore");
    }

    @Test
    void withoutDataCheckSaysWhatItCouldNotCheck() throws IOException {
        Path rules =
                Files.writeString(folder.resolve("mine.drl"), "rule \"A\" when then insert(new Forbid(\"any\")); end");
        assertThat(Run.lamina("check", "--rules", rules).ok()).contains("were not checked");
        Files.writeString(rules, "rule \"A\" when then insert(new Derived(\"d\", \"a +\")); end");
        assertThat(Run.lamina("check", "--rules", rules).refusal()).contains("mine.drl:1", "ends too early");
    }

    @Test
    void anEditedRulebaseIsHeldToTheSameStandard() throws IOException {
        Path base = folder.resolve("base");
        Run.lamina("rules", "--copy", base).ok();
        Path extra = base.resolve("extra.drl");
        Files.writeString(extra, "rule \"A\"\n  agenda-group \"selct\"\nwhen then end\n");
        assertThat(Run.lamina("check", "--rulebase", base).refusal())
                .contains("base/extra.drl:2", "Did you mean \"select\"?");
        Files.writeString(extra, "rule \"A\"\n  agenda-group \"select\"\nwhen\n  Bid(asurance > 0)\nthen end\n");
        assertThat(Run.lamina("check", "--rulebase", base).refusal())
                .contains("base/extra.drl:4", "Did you mean \"assurance\"?");
        Files.delete(extra);
        Files.delete(base.resolve("knowledge.drl"));
        Path rules = Files.writeString(folder.resolve("mine.drl"), """
                rule "A" when then insert(new Symmetry("s", "income", "weight")); insert(new Invariant("s")); end
                """);
        assertThat(Run.lamina(
                                "learn",
                                data,
                                "--rulebase",
                                base,
                                "--rules",
                                rules,
                                "--out",
                                folder.resolve("model.json"))
                        .refusal())
                .contains("mine.drl:1", "Restore knowledge.drl");
    }
}
