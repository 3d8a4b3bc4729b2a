/* A wheel holds no symbolic link, so this stands for one. */
INPUT(libascref.so.1)
