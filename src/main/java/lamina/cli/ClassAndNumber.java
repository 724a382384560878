package lamina.cli;

import lamina.table.InputException;

/** The value of an option that is written as CLASS=NUMBER. A class may itself hold an equals sign. */
record ClassAndNumber(String label, double number) {
    /** @param form how to write it, with an example */
    static ClassAndNumber parse(String option, String text, String form) {
        int equals = text.lastIndexOf('=');
        try {
            return new ClassAndNumber(
                    text.substring(0, Math.max(0, equals)), Double.parseDouble(text.substring(equals + 1)));
        } catch (NumberFormatException e) {
            throw new InputException(option + " " + text + ": write it as " + form, e);
        }
    }

    static ClassAndNumber threshold(String text) {
        return parse("--threshold", text, "CLASS=P, such as bad=0.3");
    }
}
