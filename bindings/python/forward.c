/* Release 1.0.0 had the library at ascref/libascref.so, and programs load it from there. This takes
 * that place, and only depends on the real one, whose symbols are then found through it. */
typedef int ascref_forward;
