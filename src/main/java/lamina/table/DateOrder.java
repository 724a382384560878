package lamina.table;

/** Whether 01/02/2024 is the first of February or the second of January. */
public enum DateOrder {
    DMY,
    MDY
}
