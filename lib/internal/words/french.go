package words

import "strings"

//nolint:misspell // These words are French.
var frenchFunctionWords = SetOf(`
	le la les l un une des du de d au aux ce cet cette ces chaque tout toute tous toutes
	je tu il elle on nous vous ils elles me te se s y en lui leur leurs mon ma mes ta tes sa ses notre votre nos vos
	qui que qu quoi dont où est sont a ont ai ne n ni pas plus très aussi
	à dans par pour sur sous avec sans chez vers entre contre depuis pendant avant après
	et ou mais donc car si comme quand`)

func frenchSingular(word string) string {
	switch n := len(word); {
	case n < 4:
		return word
	case strings.HasSuffix(word, "aux") && !strings.HasSuffix(word, "eaux") && n > 5:
		return word[:n-2] + "l"
	case HasAnySuffix(word, "s", "eaux", "eux"):
		return word[:n-1]
	}
	return word
}

// frenchIrregular holds the words whose singular the regular endings get wrong.
//
//nolint:misspell // These words are French.
var frenchIrregular = tableOf(`
	yeux:œil travaux:travail coraux:corail maux:mal noyaux:noyau tuyaux:tuyau boyaux:boyau matériaux:matériau
	genoux:genou choux:chou cailloux:caillou poux:pou
	corps:corps temps:temps poids:poids pays:pays bois:bois mois:mois fois:fois cours:cours fonds:fonds sens:sens
	bras:bras repas:repas accès:accès procès:procès décès:décès succès:succès excès:excès abus:abus avis:avis
	virus:virus processus:processus sinus:sinus stress:stress maïs:maïs brebis:brebis souris:souris`)
