/* ascref stands in for this library of the vendor. */
INPUT(-lascref)
