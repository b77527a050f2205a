"""Shorter forms of street names, as town plans in each language write them."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise

from app.maps.drawing.lettering import short_names, text_width


def _table(pairs: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in pairs.split())


# Kinds of way, ranks and common adjectives. A capital first letter carries over.
_WORDS = _table("""
    náměstí=nám. nábřeží=nábř. třída=tř. ulice=ul. ulička=ul. sídliště=sídl. svatého=sv. svaté=sv. generála=gen.
    doktora=dr. profesora=prof. kapitána=kpt. plukovníka=plk. bratří=bří československé=čs. československých=čs.
    námestie=nám. nábrežie=nábr. trieda=tr. ulica=ul. svätého=sv. plac=pl. aleja=al. aleje=al. świętego=św.
    świętej=św. generała=gen. księdza=ks. marszałka=marsz. króla=kr. królowej=kr. utca=u. körút=krt.
    straße=str. strasse=str. gasse=g. platz=pl. große=gr. großer=gr. grosse=gr. kleine=kl. kleiner=kl. obere=ob.
    oberer=ob. untere=unt. unterer=unt. hintere=hint. vordere=vord. sankt=st. doktor=dr. bürgermeister=bgm.
    strada=str. bulevardul=bd. piața=p-ța piaţa=p-ţa aleea=al. episcop=ep. regele=reg. general=gen.
    вулиця=вул. площа=пл. проспект=просп. провулок=пров. бульвар=бул. пасаж=пас. князя=кн. академіка=акад.
    гетьмана=гетьм. братів=бр. святого=св. генерала=ген. улица=ул. площадь=пл. переулок=пер. набережная=наб.
    street=st road=rd avenue=ave lane=ln square=sq place=pl. drive=dr terrace=terr court=ct crescent=cres
    gardens=gdns saint=st sainte=ste north=n south=s east=e west=w upper=upr lower=lwr great=gt little=lt
    boulevard=bd impasse=imp. passage=pass. chemin=ch. rue=r. général=gén. maréchal=mal docteur=dr
    piazza=p.za piazzetta=p.tta corso=c.so viale=v.le vicolo=vic. largo=l.go via=v. san=s. santa=s. santo=s.
    calle=c. carrer=c. avenida=av. plaza=pl. plaça=pl. paseo=p.º rua=r. praça=pç. travessa=tv.
""")
# Of languages that write a name as one word.
_ENDINGS = _table("""
    straße=str. strasse=str. gasse=g. gässchen=g. gäßchen=g. platz=pl. straat=str. gracht=gr. gatan=g. gade=g.
""")
_COMPOUND = re.compile(rf"(?<=\w{{3}})({'|'.join(_ENDINGS)}|weg|markt|brücke|graben|allee|steig|berg|hof)$")
_PARTICLES = re.compile(
    r"(na|nad|pod|před|pred|za|ke|ku|ve|do|od|mezi|při|pri|przy|am|an|im|in|auf|bei|beim|zum|zur|vor|hinter|unter"
    r"|(alt|neu|kurz|lang|hoh|breit|schmal|krumm|rot|grün|weiß)e[rs]?"
    r"|la|le|les|el|los|las|de|del|della|the|old|new|star[ay]|now[ay]|на|під|за|стара|нова)"
)
_SAINT = re.compile(r"san|sant[ao]|sainte?|sankt|sv\.|svat\w+|święt\w+|свят\w+")
_INITIAL = re.compile(r"\b[^\W\da-zа-я]\. ")
_ADJECTIVE = re.compile(r"\w+([ýáéí]|ova|ov[eo]|sk[aio]|ck[aio]|[иіыо]й|ьк[ае]|ая|н[ая])")
# Where the kind of way comes last, the words before it are seldom a person.
_KIND_LAST = re.compile(
    r".*\b(street|road|avenue|lane|square|place|drive|terrace|court|crescent|gardens|way|walk|row|hill|close|yard"
    rf"|utca|út|tér|köz|körút|pelz|tor|ring|ufer)$|.*{_COMPOUND.pattern.partition(')')[2]}"
)
# These stand after the surname.
_HUNGARIAN_GIVEN = re.compile(r"János|Ferenc|Sámuel|István|József|Lajos|Sándor|László|György|Mihály|Károly|Béla|Imre")


def name_forms(names: Mapping[str, str], *, bare_surnames: bool = True) -> dict[str, list[str]]:
    """Each street's forms, from the fullest to the shortest. No form could be taken for another street."""
    forms = {}
    for street, name in short_names(names).items():
        initialled = _with_initials(name, names[street])
        surname = _surname(_clipped(initialled)) if bare_surnames and _INITIAL.search(initialled) else name
        forms[street] = [name]
        for form in (_clipped(name), _clipped(initialled), surname):
            if text_width(form, 1) < text_width(forms[street][-1], 1) - 0.5:
                forms[street].append(form)
    uses = Counter(form.casefold() for street, own in forms.items() for form in {*own, names[street]})
    return {street: [own[0], *(f for f in own[1:] if uses[f.casefold()] == 1)] for street, own in forms.items()}


def halves(name: str) -> list[str] | None:
    """The name on its two most even rows, broken at a space or a hyphen, or before the last part of a compound."""
    breaks = [[name[: at.end()].strip(), name[at.end() :]] for at in re.finditer(r" |(?<=[\w.]{2})-(?=\w{3})", name)]
    if ending := _COMPOUND.search(name):
        breaks.append([f"{name[: ending.start()]}-", ending[0]])
    # A preposition or an initial is not left on a row of its own.
    breaks = [rows for rows in breaks if min(map(len, rows)) > 2]
    return min(breaks, key=lambda rows: max(text_width(row, 1) for row in rows), default=None)


def _clipped(name: str) -> str:
    def short(found: re.Match[str]) -> str:
        word = found[0]
        if known := _WORDS.get(word.lower()):
            return known.capitalize() if word[0].isupper() else known
        ending = _COMPOUND.search(word)
        return word[: ending.start()] + _ENDINGS.get(ending[0], ending[0]) if ending else word

    clipped = re.sub(r"\w+\b(?!\.)", short, name)
    # "Horní náměstí" may lose a word, but "Náměstí" and "North Street" must keep one whole.
    if set(re.findall(r"[^\W\d]{3,}", name)) & set(re.findall(r"\w+", clipped)) or _COMPOUND.search(name):
        return clipped
    return re.sub(r"(?<= )\w+$", short, name)


def _with_initials(name: str, whole: str) -> str:
    """A person's given names as initials: all but the last of a run of capitalised words."""
    if person := re.fullmatch(r"(\w)\w+(-\w+-(?:Straße|Strasse|Gasse|Platz|Weg|Allee))", name):
        return f"{person[1]}.{person[2]}"
    words = name.split()
    if len(words) > 1 and _HUNGARIAN_GIVEN.fullmatch(words[1]):
        return " ".join([words[0], f"{words[1][0]}.", *words[2:]])
    if _KIND_LAST.fullmatch(whole.lower()):
        return name
    for index, (word, following) in enumerate(pairwise(list(words))):
        is_surname_next = _is_proper(following) or re.fullmatch(r"[A-Z]\.|de|von|van", following)
        if (_PARTICLES.fullmatch(word.lower()) and word[0].isupper()) or _SAINT.fullmatch(word.lower()):
            break
        if _is_proper(word) and is_surname_next and not _ADJECTIVE.fullmatch(word):
            words[index] = f"{word[0]}."
    return " ".join(words)


def _surname(name: str) -> str:
    """Without initials, and the ranks before them; a square still says that it is one."""
    found = re.fullmatch(r"((?:P-ța|[Nn]ám\.|[Pp]l\.|P\.za) )?(?:\w+\.? )*?(?:\w\. )+(\w{4,}.*?)(?: пров\.)?", name)
    return f"{found[1] or ''}{found[2]}" if found else name


def _is_proper(word: str) -> bool:
    return len(word) > 2 and word.istitle() and word[-1].isalpha() and word.lower() not in _WORDS
