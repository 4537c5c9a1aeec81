/* Gives a declaration the symbol of the C function of that name, which on macOS has a prefix. */
#ifndef __CUPBOP_C_NAME_H
#define __CUPBOP_C_NAME_H

#define __CUPBOP_QUOTE(text) #text
#define __CUPBOP_PREFIXED_NAME(prefix, name) __asm__(__CUPBOP_QUOTE(prefix) #name)
#define __CUPBOP_C_NAME(name) __CUPBOP_PREFIXED_NAME(__USER_LABEL_PREFIX__, name)

#endif
