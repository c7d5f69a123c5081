/*
 * GNU ld sorts a section called .pdata even in a partial link, which parts it from its relocations.
 * Every error in a script would then crash, since longjmp unwinds the stack by that table. Under
 * this name it stays as it is, and the game's own link takes it into .pdata again.
 */
SECTIONS
{
    .pdata$interact : { *(.pdata) }
}
INSERT BEFORE .pdata;
