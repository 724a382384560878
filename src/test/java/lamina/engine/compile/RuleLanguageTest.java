package lamina.engine.compile;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import lamina.cli.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What an expert would write in DRL and MVEL works. Each case forbids the column b and no other, and ¶ is a line break. */
class RuleLanguageTest {
    @TempDir
    Path folder;

    private void forbidsOnlyB(String... files) throws IOException {
        Files.writeString(folder.resolve("data.csv"), "a,b,c,y\n" + "1,p,3,no\n2,q,3,yes\n1,q,4,no\n".repeat(5));
        for (int file = 0; file < files.length; file++) {
            Files.writeString(folder.resolve(file + ".drl"), files[file].replace('¶', '\n'));
        }
        assertThat(Run.lamina("check", "--domain", folder).ok().lines().filter(line -> line.contains("nothing reads")))
                .containsExactly("    - nothing reads \"b\"");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "foreach (n : ['b']) { insert(new Forbid(n)); }",
                "for (n : ['B']) { insert(new Forbid(n.toLowerCase())); }",
                "foreach (m : ['a', 'b']) { foreach (n : ['b', 'c']) { if (m == n) { insert(new Forbid(m)); } } }",
                "names = ['a', 'b']¶for (i = 1; i < names.size(); i++)¶{¶insert(new Forbid(names[i]));¶}",
                "int i = 0¶while (i < 1) { i++; }¶insert(new Cuts('a', [i]))¶insert(new Forbid(['a', 'b'][i]))",
                "int i = 0¶do {¶i++;¶}¶while (i < 2)¶if (i == 2) insert(new Forbid('b'))",
                "if (1 > 2)¶insert(new Forbid('a'));¶insert(new Forbid('b'))",
                "if (1 > 2) {¶insert(new Forbid('a'));¶}¶else {¶insert(new Forbid('b'));¶}",
                "if (1 > 2) insert(new Forbid('a'))¶else insert(new Forbid('b'))",
                "x = 1¶String s = ''¶+ 'b'¶insert(new Forbid(s))",
                "x = 'sad :-( # //'¶insert(new Forbid('b')) // end¶/* then */",
                "String[] all = {'b'}¶for (String n : all) { insert(new Forbid(n)); }",
                "List all = new ArrayList(); all.add('b'); insert(new Forbid((String) all.get(0)));",
                "bans = ['a' : false, 'b' : true]; foreach (n : bans.keySet()) { if (bans[n]) { insert(new Forbid(n)); } }"
            })
    void aConsequenceWorks(String then) throws IOException {
        forbidsOnlyB("rule \"A\" when then¶" + then + "¶end");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            $all : List() from collect(Primitive(!numeric))                  # foreach (p : $all) { insert(new Forbid(p.name)); }
            $all : List() from collect(Primitive(!numeric))                  # insert(new Forbid($all[0].name));
            accumulate(Primitive(!numeric, $n : name); $all : collectList($n)) # foreach (n : $all) { insert(new Forbid(n)); }
            Number(intValue == 3) from accumulate(Primitive(), init(int n = 0;), action(n++;), result(n)) # insert(new Forbid("b"));
            $p : Primitive() String(this == "p") from $p.values              # insert(new Forbid($p.name));
            Primitive(values != null, values contains "p", $n : name, name contains "") # insert(new Forbid($n));
            """)
    void aConditionWorks(String when, String then) throws IOException {
        forbidsOnlyB("rule \"A\" when¶" + when + "¶then¶" + then + "¶end");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "package com.bank.rules",
                "import lamina.model.*; import lamina.assurance.*; import lamina.table.*; import java.util.*;",
                "import lamina.knowledge.*; import lamina.knowledge.Forbid; import lamina.knowledge.Primitive;",
                "import java.sql.*; import java.util.*; import no.such.place.*;",
                "import static java.lang.Math.*;",
                "global java.util.List unused;",
                "declare Round number : int end declare Order item : String end"
            })
    void whatStandsAboveTheRulesHidesNoFact(String head) throws IOException {
        forbidsOnlyB(head + """
                ¶rule "A" when $p : Primitive(name == "b") not Evaluation()
                then insert(new Cuts("a", [1])); insert(new Forbid($p.name)); end
                """);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "function boolean late(String n) {¶return n.charAt(0) == 98;¶}¶rule A when $p : Primitive(late(name)) then insert(new Forbid($p.name)); end",
                "function Forbid ban(String n) { return new Forbid(n); }¶rule A when then insert(ban('b')); end",
                "query text(String n) Primitive(n := name, numeric == false) end¶rule A when text($n;) then insert(new Forbid($n)); end",
                "rule A when $p : Primitive(numeric == false) then end¶rule B extends A when then insert(new Forbid($p.name)); end",
                "declare enum Kind LOW, HIGH; end¶rule A when then insert(Kind.LOW); end¶rule B when Kind() then insert(new Forbid('b')); end",
                "global String banned¶rule A when then drools.getKieRuntime().setGlobal('banned', 'b'); insert(1); end¶rule B when Integer() then insert(new Forbid(banned)); end"
            })
    void aFileWorks(String text) throws IOException {
        forbidsOnlyB(text);
    }

    @Test
    void filesShareTypesAndFunctionsInAnyOrderButNotTheirDialect() throws IOException {
        forbidsOnlyB(
                "rule \"A\" when then insert(new Budget(same(['b'][0]))); end",
                "dialect \"java\"¶rule \"B\" when $b : Budget() then insert(new Forbid($b.getColumn())); end",
                "declare Budget column : String end¶function String same(String text) { return text; }");
    }

    @Test
    void everyDocumentedFactNeedsNoImport() {
        assertThat(Stream.concat(FactTypes.INSERTED.stream(), FactTypes.MATCHED.stream()))
                .allSatisfy(fact ->
                        assertThat(Imports.implicit(fact.getSimpleName())).contains(fact));
    }
}
